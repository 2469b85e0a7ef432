@node "%~dp0pulumi-resource-awkward" %*
