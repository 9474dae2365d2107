import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** The page links to the README that lob's package holds. The mark at its start tells a browser that it is UTF-8. */
function readme(): Plugin {
    const source = `\uFEFF${readFileSync("node_modules/lob-ballistics/docs/README.md", "utf8")}`;
    return {
        name: "readme",
        configureServer: ({ middlewares }) => void middlewares.use("/README.txt", (_, answer) => answer.end(source)),
        generateBundle() {
            this.emitFile({ type: "asset", fileName: "README.txt", source });
        },
    };
}

// The files work from any folder. Rapier and lob each embed their module, which makes the one script large.
export default defineConfig({ base: "./", build: { chunkSizeWarningLimit: 8000 }, plugins: [readme()] });
