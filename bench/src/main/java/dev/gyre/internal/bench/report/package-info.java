/** Measures Gyre beside Cyclone DDS and Aeron, runs JMH, and writes the results. */
@NullMarked
package dev.gyre.internal.bench.report;

import org.jspecify.annotations.NullMarked;
