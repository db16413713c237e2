; LAUNCH: stored global=3
; ARG: int[4] -> 18 39 60 3
; ARG: int 2
