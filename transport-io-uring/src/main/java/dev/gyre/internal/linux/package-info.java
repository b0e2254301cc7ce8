/** Linux system calls through {@code java.lang.foreign}, on x86-64 and aarch64. */
@NullMarked
package dev.gyre.internal.linux;

import org.jspecify.annotations.NullMarked;
