package dev.gyre.recorder;

/** How the chunks of a bag's files are stored. */
public enum Compression {
    NONE,
    ZSTD
}
