// In a site, the builder puts idb 8.0.4 itself here.
export * from "idb";
