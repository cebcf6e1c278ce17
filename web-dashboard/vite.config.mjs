import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

const manifest = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));

/** Ships the licence of each library and font that goes into the bundle. */
const licences = {
  name: "licences",
  generateBundle() {
    const texts = Object.keys(manifest.dependencies).map((name) => {
      const licence = new URL(`../node_modules/${name}/LICENSE`, import.meta.url);
      return `${name}\n\n${readFileSync(licence, "utf8").trim()}\n`;
    });
    this.emitFile({ type: "asset", fileName: "assets/licences.txt", source: texts.join("\n---\n\n") });
  },
};

export default defineConfig({
  base: "./",
  plugins: [licences],
  build: {
    outDir: "../hub/assets/dashboard",
    emptyOutDir: true,
    // The page's policy allows no inline fonts or scripts.
    assetsInlineLimit: 0,
    modulePreload: false,
    // The hub embeds these files by name.
    rolldownOptions: {
      output: { entryFileNames: "assets/dashboard.js", assetFileNames: "assets/[name][extname]" },
    },
  },
  server: {
    proxy: { "^/(api/|sign-in|link/)": { target: process.env.UIHUB_URL ?? "http://127.0.0.1:7341", ws: true } },
  },
});
