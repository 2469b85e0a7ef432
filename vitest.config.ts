import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    env: { SPECSMITH_OFFLINE: "1" },
    // Many tests run a compiler or a real engine, and the first use of an engine installs it.
    testTimeout: 600_000,
    hookTimeout: 900_000,
    teardownTimeout: 120_000,
    maxWorkers: 2,
  },
});
