/** Holds received samples in place until their partners or their transforms are there. */
@NullMarked
package dev.gyre.internal.ros2.sync;

import org.jspecify.annotations.NullMarked;
