"""Everyday nouns by language. They are model-written, and no list is a translation of another.

A game shuffles a whole list, and verifying its record repeats that shuffle. So any change to a
list, even to its order, needs a new `version` in `rules.py`.

A hint may not contain the word, so the lists avoid short words that hide in many others, such as
"ear" in "heart".
"""

ENGLISH = """
alligator beaver butterfly camel cheetah chicken crab crocodile dinosaur dolphin donkey dragon duck
eagle elephant flamingo frog giraffe goat gorilla hamster hedgehog horse jellyfish kangaroo kitten
koala leopard lion lobster monkey mosquito mouse octopus ostrich panda parrot peacock penguin pigeon
puppy rabbit shark sheep snail snake spider squirrel swan tiger turtle whale wolf worm zebra

apple avocado bacon banana biscuit bread broccoli burger butter cabbage cake carrot cereal cheese
cherry chocolate coconut coffee cucumber garlic grape honey juice ketchup lemon mango milk mushroom
mustard noodle olive onion orange pancake pasta peach peanut pepper pineapple pizza popcorn potato
pumpkin salad salt sandwich sausage soup strawberry sugar sushi toast tomato vanilla watermelon

attic balcony basket bathtub blanket bottle broom bucket candle carpet ceiling chair chimney curtain
cushion door drawer fence fork fridge garage garden kettle kitchen knife ladder lamp mattress mirror
napkin oven pillow roof shampoo shelf shower soap sofa sponge spoon stairs teapot toilet toothbrush
towel vase wardrobe window

apron backpack belt boot bracelet button crown dress glasses glove helmet jacket jeans lipstick
necklace perfume pocket sandal scarf shirt skirt sock suitcase sweater umbrella uniform wallet

beach cactus cave cliff cloud comet desert diamond earthquake feather flower forest glacier grass
iceberg island jungle lake leaf lightning moon mountain ocean planet puddle rainbow river rose
shadow smoke snow storm sunflower sunset swamp thunder tornado tulip volcano waterfall winter

airport bakery bridge castle cinema circus factory farm fountain hospital hotel igloo library
lighthouse market museum office palace pharmacy playground prison pyramid restaurant school
skyscraper stadium statue tunnel village windmill

ambulance anchor bicycle canoe engine ferry helicopter motorcycle parachute rocket scooter
skateboard submarine taxi tractor train truck wheel yacht

actor angel artist astronaut baby barber bride captain chef clown cowboy dentist detective doctor
firefighter ghost giant grandmother judge knight magician mermaid nurse pilot pirate princess queen
sailor soldier teacher thief vampire waiter witch

ankle beard blood brain elbow finger heart knee moustache muscle nose shoulder skeleton smile
stomach thumb tongue tooth

balloon baseball bowling boxing chess dance doll drum flute football golf guitar harp hockey karate
kite marathon medal opera orchestra piano puppet puzzle swing tennis trampoline trumpet violin
whistle yoga

alarm bandage battery brick calculator calendar camera chalk coin compass computer dictionary
envelope eraser flag glue hammer headphones keyboard magnet microphone microscope needle newspaper
notebook passport pencil postcard printer radio robot rope ruler scissors shovel stamp sword
telephone telescope television thermometer torch

birthday breakfast bubble campfire carnival dream fireworks gift holiday homework honeymoon joke
midnight nightmare picnic scarecrow snowman tattoo treasure wedding weekend
"""

RUSSIAN = """
акула бабочка бегемот белка бобр верблюд волк воробей ворона голубь дельфин динозавр дракон дятел
ёжик жираф заяц зебра змея кенгуру комар корова кошка краб крокодил курица лебедь лиса лошадь
лягушка медведь медуза муравей мышь носорог обезьяна олень орёл осьминог павлин панда паук петух
пингвин попугай пчела свинья слон собака страус тигр улитка хомяк черепаха

ананас апельсин арбуз банан блин борщ бутерброд варенье виноград вишня горчица гречка гриб груша
капуста картошка каша кефир клубника колбаса компот конфета котлета кофе кукуруза лимон макароны
малина мандарин масло молоко морковь мороженое огурец орех пельмени перец печенье пирог пицца
помидор пряник салат сахар сметана соль торт тыква хлеб чеснок шашлык шоколад яблоко яйцо

балкон будильник бутылка ванна ведро веник вешалка вилка гараж дверь диван забор зеркало кастрюля
ключ ковёр корзина кресло кровать крыша кухня лампа лестница лифт ложка люстра мыло одеяло окно
подушка полотенце потолок пылесос расчёска самовар свеча сковорода стакан тарелка утюг холодильник
чайник шампунь шкаф штора

браслет валенки варежка галстук джинсы зонт карман кольцо корона кошелёк купальник куртка очки
перчатка пижама платье помада пуговица ремень рубашка рюкзак сапог свитер тапочки фартук чемодан
шапка шарф шуба юбка

айсберг алмаз берёза болото ветер водопад вулкан гроза джунгли дождь звезда кактус камень комета
лужа луна молния море облако одуванчик озеро остров пальма песок пещера планета пляж подсолнух
пустыня радуга ромашка солнце сосулька сугроб трава туман тюльпан шишка

аптека аэропорт баня бассейн башня библиотека больница вокзал гостиница дача дворец деревня завод
зоопарк магазин маяк мельница метро мост музей памятник пирамида почта ресторан рынок светофор
стадион театр фонтан цирк школа

автобус велосипед вертолёт грузовик карета колесо корабль лодка мотоцикл парашют парус поезд ракета
самокат самолёт санки такси трактор трамвай якорь

актёр ангел бабушка близнец вампир ведьма великан водитель врач дворник капитан клоун космонавт
лётчик невеста официант охотник парикмахер пират повар пожарный привидение принцесса русалка рыбак
рыцарь солдат сосед учитель фокусник художник шпион

борода веснушка живот колено кровь ладонь локоть мозг палец плечо пятка ресница сердце скелет
улыбка язык

балет барабан бокс гармошка гитара карусель качели коньки кукла лыжи марафон матрёшка медаль оркестр
пианино свисток скрипка танец теннис флейта футбол хоккей шахматы

батарейка верёвка газета гвоздь глобус градусник иголка календарь калькулятор карандаш кирпич клей
книга компас компьютер конверт линейка лопата магнит микроскоп микрофон молоток монета наушники
ножницы открытка паспорт радио робот словарь спичка телевизор телескоп телефон тетрадь топор удочка
флаг фонарь фотоаппарат

анекдот завтрак загадка зарплата каникулы костёр мультфильм отпуск очередь палатка пикник подарок
пугало салют свадьба сказка снеговик сокровище экзамен
"""

CHINESE = """
熊猫 老虎 狮子 大象 猴子 兔子 老鼠 狐狸 骆驼 斑马 长颈鹿 袋鼠 松鼠 刺猬 河马 犀牛 绵羊 奶牛
企鹅 孔雀 鹦鹉 鸽子 燕子 天鹅 乌鸦 老鹰 公鸡 鸭子 猫头鹰 蝙蝠 海豚 鲨鱼 鲸鱼 金鱼 章鱼 螃蟹
龙虾 乌龟 鳄鱼 青蛙 恐龙 蝴蝶 蜜蜂 蚂蚁 蚊子 蜘蛛 蜗牛 蜻蜓 萤火虫 水母

苹果 香蕉 西瓜 葡萄 草莓 桃子 菠萝 芒果 柠檬 荔枝 椰子 樱桃 榴莲 橘子 土豆 黄瓜 南瓜 玉米
辣椒 大蒜 洋葱 蘑菇 白菜 西红柿 胡萝卜 花生 豆腐 鸡蛋 米饭 面条 饺子 馒头 包子 粽子 月饼
汤圆 油条 火锅 烤鸭 香肠 面包 蛋糕 饼干 巧克力 冰淇淋 爆米花 汉堡 牛奶 豆浆 咖啡 可乐 蜂蜜
酱油 糖葫芦 奶茶

沙发 椅子 枕头 被子 窗帘 地毯 镜子 衣柜 书架 抽屉 台灯 蜡烛 闹钟 冰箱 空调 风扇 洗衣机 微波炉
筷子 勺子 盘子 茶壶 菜刀 杯子 牙刷 毛巾 肥皂 梳子 马桶 浴缸 扫帚 垃圾桶 钥匙 楼梯 电梯 阳台
厨房 屋顶 烟囱 花瓶 梯子 篮子

帽子 围巾 手套 袜子 拖鞋 裙子 衬衫 毛衣 睡衣 旗袍 牛仔裤 领带 腰带 纽扣 拉链 口袋 眼镜 手表
戒指 项链 口红 香水 雨伞 钱包 书包 行李箱 口罩 头盔

太阳 月亮 星星 彩虹 闪电 台风 雪花 白云 地震 火山 沙漠 森林 草原 瀑布 海浪 沙滩 冰山 山洞
岛屿 池塘 石头 钻石 珍珠 贝壳 羽毛 影子 竹子 荷花 玫瑰 向日葵 仙人掌 蒲公英 柳树 种子 春天
地球 流星

学校 医院 银行 超市 机场 公园 图书馆 博物馆 动物园 电影院 餐厅 酒店 工厂 农场 邮局 药店 操场
游泳池 长城 城堡 寺庙 金字塔 灯塔 喷泉 隧道 红绿灯 幼儿园 办公室 马戏团 监狱

飞机 火车 地铁 轮船 自行车 摩托车 出租车 救护车 拖拉机 卡车 直升机 火箭 潜水艇 降落伞 热气球
滑板 轮胎 帆船 方向盘 龙舟

医生 护士 老师 警察 厨师 司机 农民 律师 演员 画家 记者 侦探 士兵 船长 消防员 宇航员 魔术师
理发师 快递员 小丑 海盗 小偷 皇帝 公主 新娘 婴儿 奶奶 邻居 双胞胎 天使 美人鱼 外星人

眼睛 耳朵 鼻子 牙齿 舌头 眉毛 胡子 头发 肩膀 膝盖 手指 心脏 大脑 骨头 肌肉 眼泪 酒窝 指纹

足球 篮球 乒乓球 网球 象棋 麻将 扑克 风筝 气球 秋千 滑梯 积木 拼图 跳绳 钢琴 吉他 小提琴 二胡
笛子 京剧 芭蕾 功夫 瑜伽 拳击 马拉松 金牌 哨子 书法

手机 电脑 电视 键盘 耳机 相机 电池 机器人 麦克风 望远镜 显微镜 温度计 指南针 手电筒 计算器 磁铁
铅笔 橡皮 尺子 剪刀 胶水 黑板 字典 报纸 地图 日历 信封 邮票 护照 硬币 锤子 钉子 绳子 火柴 算盘

生日 婚礼 春节 红包 灯笼 烟花 对联 礼物 考试 作业 暑假 周末 早餐 野餐 帐篷 雪人 稻草人 宝藏
童话 笑话 谜语 密码 工资 泡泡
"""

WORDS = {"en": ENGLISH.split(), "ru": RUSSIAN.split(), "zh-hans": CHINESE.split()}
