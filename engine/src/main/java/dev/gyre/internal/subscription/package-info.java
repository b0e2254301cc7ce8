/**
 * What DDS asks of a reader beyond RTPS. A plain sample in shared memory goes from its ring through {@code RingTaker}.
 * Any other change passes through {@code MatchedWriter} and {@code Admission} into {@code ReaderCache}, and the
 * application takes it through {@code Taker}.
 */
@NullMarked
package dev.gyre.internal.subscription;

import org.jspecify.annotations.NullMarked;
