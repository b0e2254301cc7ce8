/** The application that the OMG's DDS-XTypes suite starts as a publisher and as a subscriber. */
@NullMarked
package dev.gyre.internal.omg;

import org.jspecify.annotations.NullMarked;
