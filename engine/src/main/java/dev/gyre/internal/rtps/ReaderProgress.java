package dev.gyre.internal.rtps;

/**
 * How far one matched reader has got with a writer's changes.
 *
 * @param sinceSn the first change written since either side last made the match. An earlier change may have been
 *     skipped, even if it is acknowledged.
 * @param acknowledgedSn up to where the reader has had what its reliability promises
 * @param isReady whether the reader is known to have matched the writer in turn
 */
public record ReaderProgress(long sinceSn, long acknowledgedSn, boolean isReady) {}
