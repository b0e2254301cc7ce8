/** Measures Gyre beside Cyclone DDS, runs JMH, and writes the results. */
@NullMarked
package dev.gyre.internal.bench.report;

import org.jspecify.annotations.NullMarked;
