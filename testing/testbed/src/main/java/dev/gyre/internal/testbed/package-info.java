/** Processes and private networks for tests and benchmarks. */
@NullMarked
package dev.gyre.internal.testbed;

import org.jspecify.annotations.NullMarked;
