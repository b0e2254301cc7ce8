package dev.gyre.internal.rtps.rate;

import dev.gyre.Guid;

/**
 * A writer that offers more than the link to a reader's host carries.
 *
 * @param writerId the writer's entity id
 * @param reading the reader's participant
 * @param kilobitsPerSecond the rate at which all the writers of the writer's participant together send to that host
 */
public record SlowLink(int writerId, Guid reading, int kilobitsPerSecond) {}
