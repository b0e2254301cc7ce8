/**
 * What DDS asks of a reader beyond RTPS. The data agent passes each change through {@code MatchedWriter},
 * {@code Admission} and {@code ReaderCache}, and the application takes it through {@code Taker}.
 */
@NullMarked
package dev.gyre.internal.subscription;

import org.jspecify.annotations.NullMarked;
