/** Round trips through shared memory without Gyre, timed by the code that times {@code gyre perf ping}. */
@NullMarked
package dev.gyre.internal.bench.rivals;

import org.jspecify.annotations.NullMarked;
