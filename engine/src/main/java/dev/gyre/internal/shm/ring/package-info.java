/** What a writer and one reader share in memory. Neither side ever waits for the other or takes a lock, so either may
 * stop or die at any instruction.
 */
@NullMarked
package dev.gyre.internal.shm.ring;

import org.jspecify.annotations.NullMarked;
