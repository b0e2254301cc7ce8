/** {@code gyre demo}: a sensor pipeline in two processes. */
@NullMarked
package dev.gyre.internal.cli.demo;

import org.jspecify.annotations.NullMarked;
