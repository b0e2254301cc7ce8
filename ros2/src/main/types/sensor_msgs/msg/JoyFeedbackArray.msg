JoyFeedback[] array
