/** A step of Gyre's own build, which spares a cold JVM the generating of classes. It uses nothing but the JDK. */
package dev.gyre.internal.prelink;
