/** Content filters: the SQL subset of DDS 1.4, annex B, compiled for a type and evaluated on serialized samples. */
@NullMarked
package dev.gyre.internal.filter;

import org.jspecify.annotations.NullMarked;
