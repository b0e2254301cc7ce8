/** Counters and histograms that the hot path feeds and any thread reads. */
@NullMarked
package dev.gyre.internal.metrics;

import org.jspecify.annotations.NullMarked;
