/** Filled in by the build: the names of this release's files, which lie beside the bundled scripts. */
declare const ASSET_MANIFEST: {
  modules: Record<string, { script: string; binary: string }>;
  problems: { folder: string; ids: string[] };
};
