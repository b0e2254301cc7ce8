/** What the commands share: options, output, failure and signals. */
@NullMarked
package dev.gyre.internal.cli.common;

import org.jspecify.annotations.NullMarked;
