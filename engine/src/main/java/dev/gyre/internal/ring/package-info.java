/**
 * What a writer and one reader share in memory: a ring that lends the reader changes, and one that gives them back.
 * Neither side ever waits for the other or takes a lock, so either may stop or die at any instruction.
 */
@NullMarked
package dev.gyre.internal.ring;

import org.jspecify.annotations.NullMarked;
