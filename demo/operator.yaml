# yaml-language-server: $schema=../docs/operator-file.schema.json
# The demo railway. docs/operator-file.md explains every setting.

name: Railhead Demo Railway
contact: This railway is a demonstration and has no help desk.
terms: Tickets are for trying Railhead. They cost nothing and are valid on no train.
currency: CNY
timeZone: Asia/Shanghai
phoneRegion: CN

# The sandbox takes no money. Leave it out of a real railway's file.
paymentProviders: [sandbox]

classes:
  business: { en: Business class, zh: 商务座 }
  first: { en: First class, zh: 一等座 }
  second: { en: Second class, zh: 二等座 }
  soft-sleeper: { en: Soft sleeper, zh: 软卧 }
  hard-sleeper: { en: Hard sleeper, zh: 硬卧 }
  hard-seat: { en: Hard seat, zh: 硬座 }
  standing: { en: Standing, zh: 无座 }

# A pattern is one row from window to window, with | for the aisle.
carriages:
  business-22: { kind: seats, seatClass: business, pattern: AC|F, rows: 8, missing: [01C, 08C] }
  business-10: { kind: seats, seatClass: business, pattern: A|F, rows: 5 }
  first-60: { kind: seats, seatClass: first, pattern: AC|DF, rows: 15 }
  first-28: { kind: seats, seatClass: first, pattern: AC|DF, rows: 7 }
  second-90: { kind: seats, seatClass: second, pattern: ABC|DF, rows: 18 }
  second-83: { kind: seats, seatClass: second, pattern: ABC|DF, rows: 17, missing: [17B, 17C] }
  second-63: { kind: seats, seatClass: second, pattern: ABC|DF, rows: 13, missing: [13B, 13C] }
  second-60: { kind: seats, seatClass: second, pattern: ABC|DF, rows: 12 }
  hard-seat:
    kind: numbered-seats
    seatClass: hard-seat
    pattern: 3+2
    seats: 118
    standing: { seatClass: standing, places: 30 }
  hard-sleeper: { kind: berths, seatClass: hard-sleeper, bays: 11, levels: [lower, middle, upper] }
  soft-sleeper: { kind: berths, seatClass: soft-sleeper, bays: 9, levels: [lower, upper] }

# Carriages are numbered from 1, in this order.
sets:
  # 576 seats: 10 business, 60 first and 506 second.
  eight-car:
    - business-10
    - first-60
    - second-90
    - second-83
    - second-63
    - second-90
    - second-90
    - second-90
  # 1,193 seats: 22 business, 148 first and 1,023 second.
  sixteen-car:
    - business-22
    - first-60
    - first-60
    - second-90
    - second-90
    - second-90
    - second-90
    - second-90
    - second-63
    - second-90
    - second-90
    - second-90
    - second-90
    - second-90
    - second-60
    - first-28
  # 472 hard seats, 120 standing places, 72 soft berths and 396 hard berths.
  overnight:
    - hard-seat
    - hard-seat
    - hard-seat
    - hard-seat
    - [] # The dining car
    - soft-sleeper
    - soft-sleeper
    - hard-sleeper
    - hard-sleeper
    - hard-sleeper
    - hard-sleeper
    - hard-sleeper
    - hard-sleeper

# Amounts are in yuan. Standing costs the same as the cheapest seat.
tariffs:
  high-speed:
    classes:
      second: { perKm: 0.485 }
      first: { perKm: 0.775 }
      business: { perKm: 1.455 }
    # Keeps long trips near G71's real fares.
    taper:
      - { afterKm: 500, percent: 80 }
      - { afterKm: 1000, percent: 70 }
  emu:
    classes:
      second: { perKm: 0.30855 }
      first: { perKm: 0.37026 }
      business: { perKm: 0.92565 }
  conventional:
    classes:
      hard-seat: { perKm: 0.05861 }
      hard-sleeper: { perKm: 0.05861, berths: { upper: 210, middle: 220, lower: 230 } }
      soft-sleeper: { perKm: 0.05861, berths: { upper: 275, lower: 295 } }
    taper:
      - { afterKm: 200, percent: 90 }
      - { afterKm: 500, percent: 80 }
      - { afterKm: 1000, percent: 70 }
      - { afterKm: 1500, percent: 60 }
      - { afterKm: 2500, percent: 50 }

# G71's second-class fares from 北京西 in 2016. Other trips follow the tariff.
fareTables:
  - trains: [G71]
    seatClass: second
    fares:
      BXP:
        GMP: 37.5 # 高碑店东
        BMP: 63.5 # 保定东
        SJP: 128.5 # 石家庄
        EDP: 185.5 # 邢台东
        HPP: 209 # 邯郸东
        HFF: 255 # 鹤壁东
        ZAF: 309 # 郑州东
        ZLN: 399.5 # 驻马店西
        XJN: 473.5 # 孝感北
        WHN: 520.5 # 武汉
        CWQ: 649 # 长沙南
        HVQ: 705.5 # 衡阳东
        LPQ: 723.5 # 耒阳西
        SNQ: 800.5 # 韶关
        IZQ: 862 # 广州南
        IUQ: 896.5 # 虎门
        IOQ: 936.5 # 深圳北

# A train takes each setting from the first rule that matches it and gives one.
trains:
  - { trains: [G1, G2, 'G3?'], tags: [复兴号, 静音车厢] }
  - { trains: ['G????'], set: eight-car, tags: [和谐号] }
  - { trains: ['G*'], set: sixteen-car, tariff: high-speed, type: high-speed, tags: [复兴号] }
  - { trains: ['D*'], set: eight-car, tariff: emu, type: emu, tags: [和谐号] }
  - { trains: ['Z*'], type: direct-express }
  - { trains: ['T*'], type: express }
  - { trains: ['K*'], type: fast }
  - { trains: ['{Z,T,K}*'], set: overnight, tariff: conventional, tags: [卧铺, 餐车] }

# Every rule that isn't given here keeps its default.
rules:
  selling:
    stationReleaseTimes:
      VNP: '12:45' # 北京南
