package dev.gyre.internal.cli.shapes;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** A shape that bounces around the suite's drawing area. */
final class MovingShape {
    private static final int WIDTH = 240;
    private static final int HEIGHT = 270;
    private static final int MAX_SPEED = 5;
    private static final byte PADDING = (byte) 255;

    private final ShapeType sample = new ShapeType();
    private final Axis horizontal = new Axis(WIDTH);
    private final Axis vertical = new Axis(HEIGHT);
    private final boolean grows;
    private final int maxSize;

    /** With a size of 0, the shape counts its moves from 1 to {@code maxSize}, and then starts again. */
    MovingShape(int size, int maxSize, int payloadLength) {
        this.maxSize = maxSize;
        grows = size == 0;
        sample.shapesize = size;
        sample.additionalPayloadSize = new byte[payloadLength];
        Arrays.fill(sample.additionalPayloadSize, PADDING);
    }

    void move() {
        sample.x = horizontal.advance();
        sample.y = vertical.advance();
        if (grows) {
            sample.shapesize = sample.shapesize % maxSize + 1;
        }
    }

    /** The shape as it is now, in an object that the next call reuses. */
    ShapeType colored(String color) {
        sample.color = color;
        return sample;
    }

    private static final class Axis {
        private final int length;
        private int position;
        private int velocity;

        Axis(int length) {
            this.length = length;
            var random = ThreadLocalRandom.current();
            position = random.nextInt(length);
            velocity = random.nextInt(1, MAX_SPEED + 1) * (random.nextBoolean() ? 1 : -1);
        }

        int advance() {
            int unbounded = position + velocity;
            position = Math.clamp(unbounded, 0, length);
            if (position != unbounded) {
                velocity = -velocity;
            }
            return position;
        }
    }
}
