/** Slow, long and lossy links between network namespaces. */
@NullMarked
package dev.gyre.internal.bench.links;

import org.jspecify.annotations.NullMarked;
