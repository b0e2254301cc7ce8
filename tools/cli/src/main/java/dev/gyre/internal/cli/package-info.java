/** The entry point of the gyre command. */
@NullMarked
package dev.gyre.internal.cli;

import org.jspecify.annotations.NullMarked;
