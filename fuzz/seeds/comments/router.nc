[MATERIAL size: 12" x 12" x 0.5"]
[Z Zero Position = top]
[XY Origin = center]
[TOOL LIST]
[2 = End Mill .125]
T2
