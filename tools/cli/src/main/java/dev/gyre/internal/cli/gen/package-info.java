/** The gen command. */
@NullMarked
package dev.gyre.internal.cli.gen;

import org.jspecify.annotations.NullMarked;
