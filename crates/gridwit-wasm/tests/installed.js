// The packed tarball, installed as a user would: in a new project outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const project = mkdtempSync(join(tmpdir(), "gridwit-user-"));
process.on("exit", () => rmSync(project, { recursive: true }));

export function write(name, text) {
  writeFileSync(join(project, name), text);
  return join(project, name);
}

const packed = join(root, "target/npm");
const tarball = readdirSync(packed).find((name) => name.endsWith(".tgz"));
write("package.json", '{ "type": "module" }');
const flags = ["--offline", "--no-audit", "--no-fund"];
execFileSync("npm", ["install", ...flags, join(packed, tarball)], { cwd: project });

export const gridwit = await import(pathToFileURL(write("use.js", 'export * from "gridwit";')));
