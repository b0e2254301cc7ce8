/** Reads rosbag2's SQLite files. */
@NullMarked
package dev.gyre.internal.recorder.sqlite;

import org.jspecify.annotations.NullMarked;
