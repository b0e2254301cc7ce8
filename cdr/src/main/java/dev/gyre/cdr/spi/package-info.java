/** What generated code calls. Applications have no use for it, and any release may change it. */
@NullMarked
package dev.gyre.cdr.spi;

import org.jspecify.annotations.NullMarked;
