from parlour.play.coaching import Coaching

Advice = Coaching
