/** {@code gyre perf}, which speaks the protocol of Cyclone DDS's {@code ddsperf}. */
@NullMarked
package dev.gyre.internal.cli.perf;

import org.jspecify.annotations.NullMarked;
