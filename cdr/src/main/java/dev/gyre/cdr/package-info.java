/** Data types: how a topic's samples become serialized payloads, and how those are read where they lie. */
@NullMarked
package dev.gyre.cdr;

import org.jspecify.annotations.NullMarked;
