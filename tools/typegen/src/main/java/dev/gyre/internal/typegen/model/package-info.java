/** The types that IDL and ROS files declare, in one form, with all names and constants resolved. */
@NullMarked
package dev.gyre.internal.typegen.model;

import org.jspecify.annotations.NullMarked;
