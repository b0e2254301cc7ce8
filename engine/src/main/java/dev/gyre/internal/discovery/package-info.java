/** The simple discovery protocols, SPDP and SEDP, and the matching of endpoints. Like the core, it does no I/O. */
@NullMarked
package dev.gyre.internal.discovery;

import org.jspecify.annotations.NullMarked;
