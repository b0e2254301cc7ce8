/** The figures and the picture of a topic's flow, for {@code hz}. */
@NullMarked
package dev.gyre.internal.cli.flow;

import org.jspecify.annotations.NullMarked;
