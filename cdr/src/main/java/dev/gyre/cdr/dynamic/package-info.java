/** Types that a program learns at run time, and their samples, whose members it finds by name. */
@NullMarked
package dev.gyre.cdr.dynamic;

import org.jspecify.annotations.NullMarked;
