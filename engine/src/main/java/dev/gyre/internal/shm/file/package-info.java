/** The files behind shared memory: their names, owners, space and locks. */
@NullMarked
package dev.gyre.internal.shm.file;

import org.jspecify.annotations.NullMarked;
