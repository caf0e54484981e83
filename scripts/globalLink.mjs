/**
 * To prepare a package from git, npm runs a second `npm install` in a temporary clone. Under `--global` that one is
 * global too (npm/cli#3692): it links the clone into the global folder, npm unpacks the package through the link, and
 * then deletes the clone. This puts a folder back in the link's place.
 *
 * The second npm would also clear that folder while the first unpacks our dependencies into it. `bundleDependencies` in
 * package.json prevents it, since npm finishes a package that bundles anything before it starts on the others.
 */
import * as fs from "node:fs"
import * as path from "node:path"

const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env
const clone = fs.realpathSync(path.join(import.meta.dirname, ".."))

// A link to any other checkout is the user's own `npm link`.
if (prefix && name && !inSecondNpm && /[\\/]_cacache[\\/]tmp[\\/]git-clone[^\\/]+$/.test(clone)) {
  const installed = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name)
  if (fs.existsSync(installed) && fs.realpathSync(installed) === clone) {
    fs.unlinkSync(installed)
    fs.mkdirSync(installed)
  }
}
