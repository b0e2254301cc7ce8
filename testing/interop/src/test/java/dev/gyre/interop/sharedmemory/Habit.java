package dev.gyre.interop.sharedmemory;

/** How a reader waits for frames, and what it does with them. */
enum Habit {
    /** It polls on a timer, and so never asks to be woken. */
    POLLING,

    SLEEPING,

    /** It takes each frame, and another thread releases it a little later. */
    HANDING_OVER
}
