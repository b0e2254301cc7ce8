/** The Maven goals that run the type generator. */
@NullMarked
package dev.gyre.internal.typegen.maven;

import org.jspecify.annotations.NullMarked;
