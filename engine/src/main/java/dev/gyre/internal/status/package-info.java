/** An endpoint's statuses, and the conditions and listeners that follow them. */
@NullMarked
package dev.gyre.internal.status;

import org.jspecify.annotations.NullMarked;
