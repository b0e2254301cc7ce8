/** {@code gyre tf}, which shows transforms. */
@NullMarked
package dev.gyre.internal.cli.tf;

import org.jspecify.annotations.NullMarked;
