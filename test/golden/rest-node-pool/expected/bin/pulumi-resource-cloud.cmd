@node "%~dp0pulumi-resource-cloud" %*
