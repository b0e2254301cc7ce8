/** The public API's implementation: what runs on the application's threads. */
@NullMarked
package dev.gyre.internal.participant;

import org.jspecify.annotations.NullMarked;
