/** RTPS 2.5 messages and parameter lists, read and written in place. Section numbers are that specification's. */
@NullMarked
package dev.gyre.internal.codec;

import org.jspecify.annotations.NullMarked;
