/** {@code gyre shapes}, the shape application of the OMG's DDS interoperability suite. */
@NullMarked
package dev.gyre.internal.cli.shapes;

import org.jspecify.annotations.NullMarked;
