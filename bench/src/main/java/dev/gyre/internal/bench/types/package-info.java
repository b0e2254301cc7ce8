/** What it costs to build and read sensor messages. Run with {@code -prof gc} to see what they allocate. */
@NullMarked
package dev.gyre.internal.bench.types;

import org.jspecify.annotations.NullMarked;
