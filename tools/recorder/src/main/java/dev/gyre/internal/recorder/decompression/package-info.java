/** Decodes the zstd and LZ4 in bags. */
@NullMarked
package dev.gyre.internal.recorder.decompression;

import org.jspecify.annotations.NullMarked;
