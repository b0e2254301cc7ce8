package dev.gyre.internal.agent;

import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.AbstractSelectableChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.Set;

/**
 * Ends a sleep in a native call when the thread is interrupted. Only a channel or a selector is told of an interrupt,
 * so this is a selector, though it selects nothing.
 */
final class InterruptWaker extends AbstractSelector {
    private final Runnable wake;

    InterruptWaker(Runnable wake) {
        super(SelectorProvider.provider());
        this.wake = wake;
    }

    /** Until {@link #disarm()}, an interrupt of the calling thread wakes it. So does one that is pending. */
    void arm() {
        begin();
    }

    void disarm() {
        end();
    }

    @Override
    public Selector wakeup() {
        wake.run();
        return this;
    }

    @Override
    protected void implCloseSelector() {}

    @Override
    protected SelectionKey register(AbstractSelectableChannel channel, int operations, Object attachment) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Set<SelectionKey> keys() {
        return Set.of();
    }

    @Override
    public Set<SelectionKey> selectedKeys() {
        return Set.of();
    }

    @Override
    public int selectNow() {
        throw new UnsupportedOperationException();
    }

    @Override
    public int select(long timeoutMs) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int select() {
        throw new UnsupportedOperationException();
    }
}
