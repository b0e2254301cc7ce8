/** What DDS asks of a writer beyond RTPS: its instances, its deadline and liveliness, and its publisher's sets. */
@NullMarked
package dev.gyre.internal.publication;

import org.jspecify.annotations.NullMarked;
