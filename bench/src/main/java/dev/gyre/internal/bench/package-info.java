/** JMH benchmarks. */
@NullMarked
package dev.gyre.internal.bench;

import org.jspecify.annotations.NullMarked;
