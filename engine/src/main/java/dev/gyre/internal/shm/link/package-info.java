/** A match in shared memory: how its two ends agree on a ring, use it, wake each other and fall back to UDP. */
@NullMarked
package dev.gyre.internal.shm.link;

import org.jspecify.annotations.NullMarked;
